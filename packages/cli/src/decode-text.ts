/** Refuses bytes that the encoding lacks, which would otherwise be stored as U+FFFD. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const refusal = `The file is not ${encoding.toUpperCase()} text. Save it as UTF-8, or pass --encoding with its own, such as gbk or utf-16le.`;
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch (cause) {
    throw new Error(refusal, { cause });
  }
  // UTF-16 without a byte-order mark can pass as UTF-8, but shows a NUL at once.
  if (text.slice(0, 4).includes('\0')) throw new Error(refusal);
  return text;
}
