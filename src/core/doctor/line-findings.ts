import { phrase, type Phrase } from '../phrase.ts';
import type { Session } from '../session/session.ts';
import type { LineFault } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';
import type { Finding } from './finding.ts';
import { isPiRecord, recoveredEntry, strayTip, trappedEntry } from '../repair/rejoin.ts';

/** What a line means for resuming, and how it is mended. One that needs no mending does no harm. */
function judge(session: Session, fault: LineFault, isStrayTip: boolean): [Phrase, Finding['remedy']?] {
  switch (fault.kind) {
    case 'before-header':
      return isPiRecord(session, fault)
        ? [phrase('This record stands above the session header, so Pi refuses to open the file.'), 'copy']
        : [phrase('This text stands above the session header. Pi skips it.')];
    case 'second-header':
      return [phrase('This is a second session header. Pi skips it.')];
    case 'not-an-entry':
      return isStrayTip
        ? [phrase('This last line is not an entry, but Pi takes it for one and resumes with no history.'), 'append']
        : [phrase('This line is JSON, but not an entry. It adds nothing to the context.')];
    case 'broken-line':
      if (recoveredEntry(session, fault)) {
        return [phrase('A bad escape breaks this line, so Pi skips it. Its message can be recovered.'), 'append'];
      }
      return trappedEntry(session, fault)
        ? [phrase('A whole entry was written onto the end of a broken line here, and Pi skips both.'), 'append']
        : [phrase('This line is not valid JSON, so Pi skips it.')];
  }
}

/** What is wrong with the lines that are not entries. */
export function lineFindings(session: Session, unfinishedLine?: number): Finding[] {
  const stray = strayTip(session, tipOf(session.skeleton));
  const { faults, batches, line } = session.skeleton;
  // A repair has taken from the lines before it all that they still held.
  const repaired = line[batches.findLast(({ change, complete }) => change === 'repair' && complete)?.first ?? -1] ?? 0;
  const open = faults.filter((fault) => fault.line > repaired || fault.kind === 'before-header');
  const findings = open.map((fault): Finding => {
    const [message, remedy] = judge(session, fault, fault === stray);
    return { line: fault.line, kind: fault.kind, message, harmful: remedy !== undefined, remedy };
  });
  if (session.text?.(0, 3) === '\uFEFF') {
    const message = phrase('The file starts with a byte-order mark, so Pi refuses to open it.');
    findings.push({ line: 1, kind: 'byte-order-mark', message, harmful: true, remedy: 'copy' });
  }
  if (session.header.isMissing) {
    const message = phrase('This is an excerpt with no session header, so Pi refuses to open it.');
    findings.push({ line: 1, kind: 'no-header', message, harmful: true, remedy: 'copy' });
  }
  if (unfinishedLine) {
    const message = phrase(
      'The last line is unfinished: it is still being written, or was cut short. Pi resumes without it.',
    );
    findings.push({ line: unfinishedLine, kind: 'unfinished-line', message, harmful: false });
  }
  return findings;
}
