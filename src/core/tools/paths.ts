import { asText } from '../session/entry.ts';

const ABSOLUTE = /^(\/|~\/|[a-z]:\/|[a-z][\w+.-]*:\/\/)/i;

/** With forward slashes, and without the steps `.` and `..`. */
export function plainPath(path: string): string {
  const slashed = path.replaceAll('\\', '/').replace(/^[a-z](?=:\/)/, (drive) => drive.toUpperCase());
  if (!/(^|\/)\.\.?(\/|$)|\/$/.test(slashed)) return slashed;
  const steps: string[] = [];
  for (const step of slashed.split('/')) {
    if (step === '..' && steps.at(-1) && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && (step !== '' || steps.length === 0)) steps.push(step);
  }
  return steps.join('/');
}

export function fullPath(name: string, cwd: string): string {
  const path = plainPath(name);
  return ABSOLUTE.test(path) || !cwd ? path : plainPath(`${plainPath(cwd)}/${path}`);
}

/** One spelling for the ways in which calls name a file: from the project's folder, if it is inside it. */
export function projectPath(name: string, cwd: unknown): string {
  const folder = `${plainPath(asText(cwd))}/`;
  const path = fullPath(name.replace(/^@/, ''), asText(cwd));
  return folder.length > 1 && path.startsWith(folder) ? path.slice(folder.length) : path;
}
