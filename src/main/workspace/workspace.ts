import type { Agent } from '../../core/agents/agents.ts';
import type { Events } from '../../core/contract/index.ts';
import { PresenceBoard } from '../companion/presence.ts';
import { handleOf, Handles } from '../sessions/handles.ts';
import { Sessions } from '../sessions/sessions.ts';
import { DataFolder } from './data-folder.ts';
import { Drafts } from './drafts.ts';

export interface WorkspaceOptions {
  roots?: string[];
  agent?: Agent;
  /** Given by a host with a window. Without it nothing waits for this thread, and nothing is watched. */
  emit?: <Name extends keyof Events>(name: Name, payload: Events[Name]) => void;
}

/** What every part of the service shares. Making one touches no file. */
export class Workspace extends DataFolder {
  readonly handles = new Handles();
  readonly drafts = new Drafts(this.store, {
    changed: (path, by) => this.emit('draftsChanged', { session: handleOf(path), by }),
    countChanged: () => this.emit('marksChanged', {}),
  });
  readonly presence = new PresenceBoard((sessions) => this.emit('inPiChanged', sessions));
  readonly sessions: Sessions;
  readonly emit: NonNullable<WorkspaceOptions['emit']>;
  /** The session that the next page to start is to show. */
  unopened?: string;

  constructor({ roots, agent, emit }: WorkspaceOptions) {
    super(roots);
    this.emit = emit ?? ((): void => {});
    this.sessions = new Sessions(this.handles, { dataDir: this.dataDir, interactive: Boolean(emit), agent });
  }
}
