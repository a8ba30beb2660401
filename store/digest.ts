/** A SHA-256 in hex. `crypto` is loaded on first use, as most hook calls never need it. */
export function digest(content: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex');
}
