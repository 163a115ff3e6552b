import { Lexer } from 'marked';
import { formatClock, formatMoment, formatTokens } from '../ui/format.ts';

/** Pays, while the window is idle, what the first session would wait for: the code font, patterns and date formats. */
export function warmUp(): void {
  requestIdleCallback(() => {
    void document.fonts.load(`1em ${getComputedStyle(document.body).getPropertyValue('--mono')}`);
    // Patterns are compiled apart for text within and beyond Latin-1.
    for (const word of ['a', '字'])
      Lexer.lex(`# ${word}\n\n${word} **b** _c_ \`d\` [e](f)\ng\n\n- ${word}\n\n\`\`\`\nh\n\`\`\``);
    for (const format of [formatClock, formatMoment, formatTokens]) format(Date.now());
  });
}
