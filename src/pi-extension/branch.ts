import type { ExtensionContext, SessionManager } from '@earendil-works/pi-coding-agent';
import { contextAt, type Context } from '../core/context/context.ts';
import type { Entry } from '../core/session/entry.ts';
import { sessionOf } from '../core/session/session.ts';

export function branchOf({ sessionManager }: ExtensionContext): Entry[] {
  return sessionManager.getBranch() as Entry[];
}

export function contextOf(branch: Entry[]): Context {
  return contextAt(sessionOf(branch), branch.length - 1);
}

/** Pi's writer of context edits. A Pi that has none, as before 0.87, also ignores those in the file. */
export function editorOf({ sessionManager }: ExtensionContext): SessionManager | undefined {
  return 'appendContextEdit' in sessionManager ? (sessionManager as SessionManager) : undefined;
}
