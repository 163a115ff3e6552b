const parts = import.meta.glob<Record<string, string>>('./*.json', { eager: true, import: 'default' });

/** Each English sentence with its Simplified Chinese, from a file for each part of the app. */
export const chinese = Object.fromEntries(Object.values(parts).flatMap((part) => Object.entries(part)));
