// These read text that JSON.parse has accepted, and give its parts as written. Parsing and writing again would
// round large numbers, reorder numeric keys and change escapes.

const string = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const tokenPattern = new RegExp(String.raw`${string}|[{}[\],:]`, 'g');

/** The text between the commas and colons of an object or array: its elements, or its keys and values in turn. */
function partsOf(json: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  tokenPattern.lastIndex = 0;
  while (tokenPattern.test(json)) {
    const end = tokenPattern.lastIndex;
    const last = json[end - 1];
    if (last === '{' || last === '[') {
      depth += 1;
      if (depth === 1) start = end;
    } else if (last !== '"') {
      if (depth === 1) {
        parts.push(json.slice(start, end - 1).trim());
        start = end;
      }
      if (last === '}' || last === ']') depth -= 1;
    }
  }
  return parts;
}

export function elementsOf(arrayJson: string): string[] {
  return partsOf(arrayJson).filter((part) => part !== '');
}

/** Of a repeated key the last value counts, as in JSON.parse. */
export function memberOf(objectJson: string, key: string): string {
  const parts = partsOf(objectJson);
  for (let index = parts.length - 2; index >= 0; index -= 2) {
    const [name = '', value = ''] = parts.slice(index, index + 2);
    if (JSON.parse(name) === key) return value;
  }
  throw new Error(`The object has no member ${key}`);
}
