import type { Agent } from '../../core/agents/agents.ts';
import type { Events } from '../../core/contract/index.ts';
import { PresenceBoard } from '../companion/presence.ts';
import { dataDir } from '../system/paths.ts';
import { handleOf, Handles } from '../sessions/handles.ts';
import { Sessions } from '../sessions/sessions.ts';
import { Store } from '../store/store.ts';
import { Drafts } from './drafts.ts';

export interface WorkspaceOptions {
  /** Folders that replace the discovered roots. */
  roots?: string[];
  agent?: Agent;
  /** Given by a host with a window. Without it nothing waits for this thread, and nothing is watched. */
  emit?: <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;
}

/** What every part of the service shares. Making one touches no file. */
export class Workspace {
  readonly dataDir = dataDir();
  readonly store = new Store(this.dataDir);
  readonly handles = new Handles();
  readonly drafts = new Drafts(this.store, {
    changed: (path, by) => this.emit('draftsChanged', { session: handleOf(path), by }),
    countChanged: () => this.emit('marksChanged', {}),
  });
  readonly presence = new PresenceBoard((sessions) => this.emit('inPiChanged', sessions));
  readonly sessions: Sessions;
  readonly roots?: string[];
  readonly emit: NonNullable<WorkspaceOptions['emit']>;
  /** The session that the next page to start is to show. */
  unopened?: string;
  readonly #closers: (() => unknown)[] = [];

  constructor({ roots, agent, emit }: WorkspaceOptions) {
    this.roots = roots;
    this.emit = emit ?? ((): void => {});
    this.sessions = new Sessions(this.handles, { dataDir: this.dataDir, interactive: Boolean(emit), agent });
  }

  onClose(close: () => unknown): void {
    this.#closers.push(close);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.map(async (close) => close()));
    this.store.close();
  }
}
