/** A name that is one plain file on every platform, whatever the title holds. */
export function fileNameFor(title: string, extension: string): string {
  const words = title.slice(0, 200).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const stem = [...words.join('-')].slice(0, 50).join('');
  const isUnusable = /^(|con|prn|aux|nul|com.|lpt.)$/i.test(stem);
  return `${isUnusable ? 'session' : stem}.${extension}`;
}
