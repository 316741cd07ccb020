export interface Fault {
  /** With dots throughout, like `upstreams.production` or `memberIds.2`. Empty if it names no field. */
  path: string;
  cause: string;
}

const pathPattern = String.raw`\w+(?:\.[\w$]+|\[\d+\]|\["[^"]*"\])*`;
const separator = new RegExp(`; (?=${pathPattern}: )`);
const fault = new RegExp(`^(${pathPattern}): (.+)$`, 's');

/** Reads the `<field>: <cause>; …` of an error's detail. A cause may hold a semicolon of its own. */
export function parseFaults(detail: string): Fault[] {
  return detail.split(separator).map((text) => {
    const [, path = '', cause = text] = fault.exec(text) ?? [];
    return { path: path.replace(/\["?(.*?)"?\]/g, '.$1'), cause };
  });
}
