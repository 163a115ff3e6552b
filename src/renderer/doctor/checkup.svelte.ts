import { untrack } from 'svelte';
import type { Change } from '../../core/change/change.ts';
import { failedChangeFindings } from '../../core/doctor/failed-change-findings.ts';
import { remedyFor, repairFor, type Finding } from '../../core/doctor/finding.ts';
import { Flag, Kind } from '../../core/session/skeleton.ts';
import { undoCommit } from '../compress/draft-actions.ts';
import { backend } from '../state/backend.ts';
import { commands } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';
import { Query } from '../state/query.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

/** Lets the session be painted first, and a line that is being written come to its end. */
const PAUSE_MS = 400;

/** The notices that the user has hidden, the latest last. */
const hidden = new Remembered<string[]>('doctor.hidden', []);

interface Action {
  title: string;
  run: () => Promise<void>;
}

/** What is wrong with the session on screen. Make it while a component starts. */
export class Checkup {
  readonly #session: OpenSession;
  readonly answer: Query<Finding[]>;
  #round = $state(0);
  busy = $state(false);

  /** A check reads the whole context, so a live session gets another only after a line that hints at trouble. */
  readonly #symptoms: string = $derived.by(() => {
    const { epoch, unfinishedLine, skeleton } = this.#session;
    const { flags, kind, parent, faults } = skeleton;
    const hint = flags.findLastIndex(
      (flag, at) =>
        parent[at] !== at - 1 ||
        kind[at] === Kind.compaction ||
        kind[at] === Kind.contextEdit ||
        flag & (Flag.ours | Flag.image | Flag.unsent),
    );
    return [epoch, unfinishedLine, faults.length, hint].join();
  });

  constructor(session: OpenSession) {
    this.#session = session;
    this.answer = new Query(() => (this.#round > 0 ? backend.diagnose({ session: session.handle }) : undefined));
    $effect(() => {
      void this.#symptoms;
      const timer = setTimeout(() => this.askAgain(), PAUSE_MS);
      return () => clearTimeout(timer);
    });
  }

  readonly findings: Finding[] = $derived.by(() => this.answer.value ?? []);
  readonly remedy: Finding['remedy'] = $derived(remedyFor(this.findings));
  readonly #notice: string = $derived.by(() =>
    [this.#session.handle, this.findings.length, this.findings.at(-1)?.line].join(),
  );
  /** The finding to put in the strip. */
  readonly worst: Finding | undefined = $derived(
    hidden.value.includes(this.#notice)
      ? undefined
      : (this.findings.find(({ harmful }) => harmful) ?? this.findings[0]),
  );

  readonly failedChanges: Finding[] = $derived.by(() => failedChangeFindings(this.#session.skeleton));
  /** An unfinished change comes first, since it holds up all others. */
  readonly failed: Finding | undefined = $derived(
    this.failedChanges.find(({ kind }) => kind === 'unfinished-change') ?? this.failedChanges[0],
  );

  readonly choices: (Action & { command: string })[] = $derived.by(() => {
    const { kind, settle } = this.failed ?? {};
    if (!settle) return [];
    const [through, giveUp] = [settle.through, settle.giveUp].map((change) => () => this.#write(change));
    if (kind === 'unfinished-change') {
      return [
        { title: t('Finish'), command: t('Finish the change that was cut short'), run: through },
        { title: t('Undo'), command: t('Undo the change that was cut short'), run: giveUp },
      ];
    }
    return [
      kind === 'left-behind'
        ? { title: t('Apply again'), command: t('Apply the change that was left behind again'), run: through }
        : { title: t('Resume from it'), command: t('Resume from what Pi wrote meanwhile'), run: through },
      { title: t('Dismiss'), command: t('Dismiss the notice about a change'), run: giveUp },
    ];
  });

  /** For an agent that would ignore the repair. */
  readonly anew: Action = $derived({
    title: t('Continue in a new session…'),
    run: async () => {
      commands.run('carry.continue');
    },
  });

  readonly repair: Action | undefined = $derived.by(() => {
    if (this.remedy === 'copy') return { title: t('Make a repaired copy'), run: () => this.#copy() };
    if (this.remedy === 'continue') return this.anew;
    return this.remedy && { title: t('Repair the session'), run: () => this.#mend() };
  });

  /** For a refusal that no rule explains. */
  readonly ways: (Action & { change: Change })[] = $derived.by(() => {
    const { leaveOut, goBack } = this.findings.find(({ ways }) => ways)?.ways ?? {};
    return [
      { title: t('Leave that message out'), change: leaveOut },
      { title: t('Resume from the last reply that worked'), change: goBack },
    ].flatMap(({ title, change }) => (change ? { title, change, run: () => this.#write(change) } : []));
  });

  askAgain(): void {
    untrack(() => this.#round++);
  }

  hide(): void {
    hidden.value = [...hidden.value.slice(-200), this.#notice];
  }

  async #once<Result>(work: Promise<Result>): Promise<Result> {
    this.busy = true;
    return work.finally(() => (this.busy = false));
  }

  async #write(change: Change): Promise<void> {
    await this.#once(this.#session.write(change));
  }

  async #mend(): Promise<void> {
    const session = this.#session;
    const { entryIds } = await this.#once(session.write(repairFor(this.findings)));
    this.answer.value = [];
    const history = await backend.history({ view: session.view, leaf: session.tip });
    const made = history.find(({ entryId }) => entryIds.includes(entryId));
    toasts.show({
      text: t('The session is repaired. Nothing was removed from the file.'),
      action: made && { title: t('Undo'), run: () => undoCommit(session, made.entryId) },
      session: session.handle,
    });
  }

  async #copy(): Promise<void> {
    await navigation.open(await this.#once(backend.repairedCopy({ view: this.#session.view })));
    toasts.show({ text: t('You are now in a repaired copy. The original is unchanged.') });
  }
}
