/** The bytes of a file or of standard input. Reading stops at the limit, so an endless input is refused too. */
export async function readWhole(
  source: AsyncIterable<Uint8Array>,
  maxBytes: number,
  advice: string,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of source) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`The file is larger than ${maxBytes / 1024 ** 2} MiB. ${advice}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
