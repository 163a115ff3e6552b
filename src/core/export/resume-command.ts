import { refuse } from '../phrase.ts';

export interface Resumption {
  program: string;
  /** The program's option that takes the session's path. */
  option: string;
  path: string;
  cwd?: string;
}

/** A terminal acts on these even between quotes. */
export const CONTROL = /\p{Cc}/u;

/** Quotes for sh, bash, zsh and fish alike. Fish reads a backslash inside single quotes, so it goes outside. */
export function quoteForShell(word: string): string {
  return /^[\w/][\w/.-]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** PowerShell takes typographic quotes for plain ones. */
function quoteForPowerShell(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

function forPowerShell({ program, option, path, cwd }: Resumption): string {
  // npm installs Pi as a batch file, whose arguments cmd.exe parses a second time.
  const isBatch = !/\.(exe|ps1)$/i.test(program);
  if (isBatch && /[%"]/.test(path)) refuse('Windows cannot pass {path} to Pi safely. Rename the file.', { path });
  const run = `& ${quoteForPowerShell(program)} ${option} ${quoteForPowerShell(isBatch ? `"${path}"` : path)}`;
  return cwd ? `Set-Location -LiteralPath ${quoteForPowerShell(cwd)}; ${run}` : run;
}

/** The line that continues a session: for PowerShell on Windows, and for any usual shell elsewhere. */
export function resumeCommand(resumption: Resumption, platform: string): string {
  const { program, option, path, cwd = '' } = resumption;
  if (CONTROL.test(program + path + cwd)) {
    refuse('The path of this session has a control character, which is not safe in a terminal. Rename it.');
  }
  if (platform === 'win32') return forPowerShell(resumption);
  const run = `${quoteForShell(program)} ${option} ${quoteForShell(path)}`;
  return cwd ? `cd ${quoteForShell(cwd)} && ${run}` : run;
}
