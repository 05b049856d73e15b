import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts and authenticates text with the hub's secret key: for the database, and for handles given to clients. */
export class Vault {
  private readonly key: Buffer;

  constructor(secretKey: string) {
    this.key = Buffer.from(hkdfSync("sha256", secretKey, "", "toolyard vault", 32));
  }

  /** The result opens only under the same `purpose`, so that it cannot be moved to another row or use. */
  seal(purpose: string, value: unknown): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(purpose));
    const body = [cipher.update(JSON.stringify(value)), cipher.final()];
    return Buffer.concat([nonce, ...body, cipher.getAuthTag()]).toString("base64url");
  }

  /** Undefined if it was not sealed with this key for this purpose, or has been altered. */
  open<Value>(purpose: string, sealed: string): Value | undefined {
    const bytes = Buffer.from(sealed, "base64url");
    // Decoding skips stray characters, which would give one value many spellings.
    if (bytes.length < NONCE_BYTES + TAG_BYTES || bytes.toString("base64url") !== sealed) return undefined;
    const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-TAG_BYTES));
    try {
      return JSON.parse(
        Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString(),
      );
    } catch {
      return undefined;
    }
  }

  /** For stored data, where a value that does not open is damage. */
  read<Value>(purpose: string, sealed: string): Value {
    const value = this.open<Value>(purpose, sealed);
    if (value === undefined) throw new Error(`The stored data of ${purpose} is damaged. Restore it from a backup.`);
    return value;
  }
}
