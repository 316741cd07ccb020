import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

/** Everything that derives from `SLUICE_SECRET`. */
export interface Secrets {
  /** What services show one another. */
  internalToken: string;
  /** 32 bytes that serve this purpose and no other. */
  derive(purpose: string): Buffer;
  /** Encrypts text for a table or a topic. Any service can open it. */
  seal(text: string): string;
  open(sealed: string): string;
}

// Sealed text is `v1.` and the base64url of nonce, tag and ciphertext (AES-256-GCM).
const sealedPrefix = 'v1.';
const nonceBytes = 12;
const tagBytes = 16;

export function createSecrets(platformSecret: string): Secrets {
  const derive = (purpose: string): Buffer =>
    Buffer.from(hkdfSync('sha256', platformSecret, 'sluice', purpose, 32));
  const sealingKey = derive('encryption-at-rest');
  return {
    internalToken: derive('internal-token').toString('base64url'),
    derive,
    seal(text) {
      const nonce = randomBytes(nonceBytes);
      const cipher = createCipheriv('aes-256-gcm', sealingKey, nonce);
      const encrypted = Buffer.concat([cipher.update(text), cipher.final()]);
      return sealedPrefix + Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64url');
    },
    open(sealed) {
      const bytes = Buffer.from(sealed.slice(sealedPrefix.length), 'base64url');
      const decipher = createDecipheriv('aes-256-gcm', sealingKey, bytes.subarray(0, nonceBytes), {
        authTagLength: tagBytes,
      });
      decipher.setAuthTag(bytes.subarray(nonceBytes, nonceBytes + tagBytes));
      return Buffer.concat([
        decipher.update(bytes.subarray(nonceBytes + tagBytes)),
        decipher.final(),
      ]).toString();
    },
  };
}
