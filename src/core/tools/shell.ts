/** A program with its arguments, without their quotes. */
export type Words = string[];

const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:\n\s*\2(?=\n|$)|$)/g;
const TOKEN = /#.*|\d?>&\d|&&|\|\||[;|&\n()]|(?:[^\s;|&()'"\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g;
const SEPARATOR = /^(&&|\|\||[;&\n()])$/;
const PREAMBLE = /^(\w+=.*|sudo|time|env|timeout|\d+[smh]?|if|elif|while|until|do|then|else|[{}!])$/s;
const SILENT = /^(cd|export|set|sleep|true|test|\[\[?|done|fi|for)$/;
const REDIRECTION = /^\d?[<>]/;
const LONGEST_COMMAND = 20_000;

/** The first program of each pipeline in a command line: the ones that make its output, which the rest only filter. */
export function programsIn(command: string): Words[] {
  const programs: Words[] = [[]];
  let isFilter = false;
  for (const token of command.slice(0, LONGEST_COMMAND).replace(HERE_DOCUMENT, '$3').match(TOKEN) ?? []) {
    if (token.startsWith('#')) continue;
    const words = programs[programs.length - 1];
    if (SEPARATOR.test(token)) {
      programs.push([]);
      isFilter = false;
    } else if (token === '|' || REDIRECTION.test(token)) isFilter = true;
    else if (!isFilter && (words.length > 0 || !PREAMBLE.test(token))) words.push(token.replace(/['"]/g, ''));
  }
  return programs.filter(([name]) => name && !SILENT.test(name));
}

const PRINTS_FILES = /^(cat|bat|head|tail|sed|nl|less|more|type|Get-Content)$/i;
const LOOKS = /^(grep|rg|ag|find|fd|ls|tree|wc|awk|jq|diff|echo|printf|pwd|which|stat|file|du|sort|cut)$/;
const GIT_LOOKS = /^(diff|log|show|status|blame|grep|branch|ls-files)$/;

/** Whether a program only shows what is there, so that an error message in its output is not its own. */
export function onlyLooks([name, ...rest]: Words): boolean {
  if (name === 'git') return rest.slice(0, 3).some((word) => GIT_LOOKS.test(word));
  return PRINTS_FILES.test(name) || LOOKS.test(name);
}

/** The files whose text a command line prints. */
export function filesPrintedBy(command: string): string[] {
  return programsIn(command)
    .filter(([name, ...rest]) => PRINTS_FILES.test(name) && !rest.includes('-i'))
    .flatMap(([, ...rest]) => rest.filter((word) => /^[^-].*[./][\w-]+$|^\.\w+$/.test(word) && !/[\s,]/.test(word)));
}
