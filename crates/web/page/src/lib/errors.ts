/** What was thrown, as a sentence. */
export function errorText(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]*[ ,])/, first => first.toUpperCase()).replace(/([^.!?])$/, '$1.');
}
