import Anser from 'anser';
import type { Span } from './highlight.ts';

const DECORATIONS: Partial<Record<Anser.DecorationName, string>> = {
  bold: 'font-weight:700',
  italic: 'font-style:italic',
  underline: 'text-decoration:underline',
  strikethrough: 'text-decoration:line-through',
};

/** The sixteen named colours follow the theme. Others keep their hue, at a lightness that can be read on it. */
function colourOf(name: string | null, rgb: string | null): string | undefined {
  const named = /^ansi-(?:bright-)?(black|red|green|yellow|blue|magenta|cyan|white)$/.exec(name ?? '');
  if (named) return `var(--ansi-${named[1]})`;
  return rgb ? `light-dark(oklch(from rgb(${rgb}) 0.48 c h), oklch(from rgb(${rgb}) 0.8 c h))` : undefined;
}

/** Splits terminal output by colour. Nothing is ever hidden by it. */
export function terminalSpans(text: string): Span[] {
  const values = Anser.ansiToJson(text, { remove_empty: true });
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(
    ({ content, fg, bg, decorations }, at) => {
      const [colour, ground] = [colourOf(fg, fg && values[at].fg), colourOf(bg, bg && values[at].bg)];
      const styles = [
        colour && `color:${colour}`,
        ground && `background:color-mix(in srgb, ${ground} 16%, transparent)`,
        ...decorations.map((name) => DECORATIONS[name]),
      ];
      return { text: content, style: styles.filter(Boolean).join(';') };
    },
  );
}
