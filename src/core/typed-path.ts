/** A path as it was pasted, without the quotes and spaces that a shell or a file manager puts around it. */
export function unquoted(typed: string): string {
  return typed
    .trim()
    .replace(/^(["'])(.*)\1$/s, '$2')
    .replace(/^[“‘](.*)[”’]$/s, '$1');
}
