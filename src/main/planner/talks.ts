import type { Draft } from '../../core/draft/draft.ts';
import { unstartedTalk, type Talk } from '../../core/planner/talk.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Drafts } from '../workspace/drafts.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Planner } from './planner.ts';
import { branchLeft, refuseEndedTalk, storedDraft, type Subject } from './subject.ts';

export interface TalkObserver {
  changed(id: string, talk: Talk): void;
  edited?(before: Draft, after: Draft): void;
}

/** The talks with the planner. One about a draft has that draft's id, and belongs to no window or tab. */
export class Talks {
  readonly planners = new Map<string, Planner>();
  readonly #workspace: Workspace;
  readonly #drafts: Drafts;
  readonly #observer: TalkObserver;

  constructor(workspace: Workspace, drafts: Drafts, observer: TalkObserver) {
    this.#workspace = workspace;
    this.#drafts = drafts;
    this.#observer = observer;
    workspace.onClose(() => this.planners.forEach((planner) => planner.stop()));
  }

  get(id: string): Planner {
    return this.planners.get(id) ?? refuseEndedTalk();
  }

  aboutDraft(id: string): Planner {
    if (!this.#drafts.find(id)) refuseEndedTalk();
    const edited = (before: Draft, after: Draft): void => this.#observer.edited?.(before, after);
    return this.#open(id, storedDraft(this.#workspace, this.#drafts, id, edited));
  }

  aboutBranchLeft(id: string, file: SessionFile, targetId: string): Planner {
    return this.#open(id, branchLeft(file, targetId));
  }

  close(id: string): void {
    this.planners.get(id)?.stop();
    if (this.planners.delete(id)) this.#observer.changed(id, unstartedTalk());
  }

  #open(id: string, subject: Subject): Planner {
    const planner =
      this.planners.get(id) ?? new Planner(this.#workspace, subject, (talk) => this.#observer.changed(id, talk));
    this.planners.set(id, planner);
    return planner;
  }
}
