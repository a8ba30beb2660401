const SECRET_NAME = /secret|token|passw|api_?key|private_?key|credential/i;

/** Whether a variable or field of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Text that is safe to log or to send to a model. */
export function maskSecrets(text: string): string {
  return text.replace(/\b(?:sk-|ghp_|xox[bp]-)[\w-]{16,}/g, '***');
}
