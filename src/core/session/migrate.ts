import type { Entry } from './entry.ts';

/** Version 1 has no ids. Pi invents random ones; these are the same on every read. */
function idAtPosition(position: number): string {
  return (position + 1).toString(16).padStart(8, '0');
}

/** Turns a freshly parsed entry into its version 3 form, in place, as Pi does on load. */
export function migrate(entry: Entry, version: number, position: number): Entry {
  if (version < 2) {
    entry.id = idAtPosition(position);
    entry.parentId = position > 0 ? idAtPosition(position - 1) : null;
    if (entry.type === 'compaction' && typeof entry.firstKeptEntryIndex === 'number') {
      if (entry.firstKeptEntryIndex > 0) entry.firstKeptEntryId = idAtPosition(entry.firstKeptEntryIndex - 1);
      delete entry.firstKeptEntryIndex;
    }
  }
  if (version < 3 && entry.type === 'message' && (entry.message?.role as string) === 'hookMessage') {
    Object.assign(entry.message, { role: 'custom' });
  }
  return entry;
}
