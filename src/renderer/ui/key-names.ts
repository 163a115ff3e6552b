const IS_MAC = /Mac/.test(navigator.platform);

const NAMES: Record<string, string | undefined> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  Equal: '=',
  ...(IS_MAC ? { $mod: '⌘', Control: '⌃', Alt: '⌥', Shift: '⇧' } : { $mod: 'Ctrl', Control: 'Ctrl' }),
};

/** A binding in tinykeys' notation, as the platform writes it. */
export function keyName(binding: string): string {
  const keys = binding.replace(/^Shift\+\?$/, '?').split(/\b\+/);
  const names = keys.map((key) => NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  return names.join(IS_MAC ? '' : '+');
}

/** A binding as Electron's menus take it. */
export function acceleratorOf(binding: string): string {
  return binding.replace('$mod', 'CommandOrControl').replace('Arrow', '');
}
