import { changeName } from '../change/change-name.ts';
import { failedChangesOf, type FailedChange } from '../change/failed-changes.ts';
import { phrase } from '../phrase.ts';
import type { Skeleton } from '../session/skeleton.ts';
import { about, type Finding } from './finding.ts';

function failedChangeFinding(skeleton: Skeleton, { kind, batch }: FailedChange): Finding {
  const { id, first, last, steps } = batch;
  const change = changeName(skeleton, batch);
  const settle: Finding['settle'] = { through: { kind: 'redo', batch: id }, giveUp: { kind: 'revert', batch: id } };
  switch (kind) {
    case 'unfinished': {
      const message = batch.complete
        ? phrase('Pi resumes in the middle of {change}, so only a part of it is in force.', { change })
        : phrase(
            'Writing {change} was cut short after {written} of its {steps} lines, so only a part of it is in force.',
            { change, written: last - first + 1, steps },
          );
      return about(skeleton, first, 'unfinished-change', message, { settle });
    }
    case 'left-behind': {
      const message = phrase(
        'A running Pi went on without {change}, so it was left behind. Nothing is lost. Quit that Pi before you apply it again.',
        { change },
      );
      return about(skeleton, first, 'left-behind', message, { settle });
    }
    case 'overtook': {
      const message = phrase('Pi wrote this at the same moment as {change}, and now resumes without it.', { change });
      const through = { kind: 'resume', entryId: skeleton.ids.of(first - 1), exact: true } as const;
      return about(skeleton, first - 1, 'overtaken', message, { settle: { ...settle, through } });
    }
  }
}

/** The changes that went wrong. This takes the skeleton alone, so the window can ask after every append. */
export function failedChangeFindings(skeleton: Skeleton): Finding[] {
  return failedChangesOf(skeleton).map((failed) => failedChangeFinding(skeleton, failed));
}
