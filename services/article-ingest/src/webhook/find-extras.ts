export interface SentExtra {
  /** The JSON text, exactly as it was sent. */
  text: string;
  depth: number;
}

// The event is level 1, its list of articles 2, an article 3.
const articleLevel = 3;

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); ; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - 1 - backslashes] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
}

/** Each of its five letters may be written as a six-character escape. */
function isExtraKey(literal: string): boolean {
  return literal.length <= 32 && JSON.parse(literal) === 'extra';
}

/**
 * The `extra` object of each article, by the article's index, cut from the text of a valid event. Parsing
 * and writing it again would change numbers and the order of keys. Of a repeated key the last one counts.
 */
export function findExtras(json: string): (SentExtra | undefined)[] {
  let extras: (SentExtra | undefined)[] = [];
  let level = 0;
  let deepest = 0;
  let keyStart = 0;
  let keyEnd = 0;
  let extraStart: number | undefined;
  for (let at = 0; at < json.length; at += 1) {
    const character = json[at];
    if (character === '"') {
      keyStart = at;
      keyEnd = at = endOfString(json, at);
    } else if (character === '{' || character === '[') {
      level += 1;
      deepest = Math.max(deepest, level);
      if (level === articleLevel - 1) extras = [];
      if (level === articleLevel) extras.push(undefined);
      if (level === articleLevel + 1 && isExtraKey(json.slice(keyStart, keyEnd + 1))) {
        extraStart = at;
        deepest = level;
      }
    } else if (character === '}' || character === ']') {
      level -= 1;
      if (level === articleLevel && extraStart !== undefined) {
        extras[extras.length - 1] = { text: json.slice(extraStart, at + 1), depth: deepest - articleLevel };
        extraStart = undefined;
      }
    }
  }
  return extras;
}
