import type { Phrase } from '../phrase.ts';

/** What Coppice can ask of an agent by appending. `restores` covers every way of taking a change back. */
export type Ability = 'ranges' | 'trims' | 'deletions' | 'restores' | 'drafts' | 'names';

/** How a context starts anew: with a summary, with the lines that Atomic kept, or with nothing. */
export type BoundaryForm = 'summary' | 'lines' | 'reset';

/** A parsed line of a session file, of which nothing is known yet. */
export type Line = Record<string, unknown>;

/** Whether the agent on this machine will send what a commit leaves. */
export interface Support {
  verdict: 'yes' | 'no' | 'unknown';
  sentence: Phrase;
}

export interface SupportQuestion {
  /** Of the installed program, if one was found. */
  version?: string;
  /** Whether that version lies in a range, as npm writes them. */
  isIn(range: string): boolean;
  /** The names of the packages and extensions that it loads, as one text. */
  extensions: string;
  /** Whether the commit does more than its blocks say, so that pi-midcompact alone cannot apply it. */
  needsEdits(): boolean;
  /** The forms of the session's boundaries. */
  boundaries: BoundaryForm[];
}

/** All that Coppice knows of one agent, which is the program that owns a session. */
export interface AgentProfile {
  name: string;
  /** Marks the entry where it resumes. */
  badge: string;

  /** Where its sessions are. */
  places: {
    /** Its folder in the user's home and in a project. Its settings and `sessions` are in `agent` under the first. */
    folder: string;
    /** The environment variables that move `agent`, and the sessions alone. */
    agentDirVariable?: string;
    sessionDirVariable?: string;
    /** Its folder under `XDG_DATA_HOME`. */
    xdgFolder?: string;
    /** A subfolder that holds more setups of the agent, each with its own sessions. */
    setups?: string;
  };
  /** Whether a line, be it the header or an entry, is one that only this agent writes. */
  wrote(line: Line): boolean;
  /** If a line is one that it keeps above the header, the fields that this adds to the header. */
  headerFieldsIn?(line: Line): Line | undefined;

  /** How it reads a session and builds the context. */
  reading: {
    /** Whether it sends summaries, shell commands and missing results in the words of `context/sent-text.ts`. */
    hasKnownWrappers: boolean;
    /** Where the session's name is. */
    name: 'entries' | 'header';
    /** The boundaries that it obeys. Behind any other the history comes back. */
    boundaries: BoundaryForm[];
    /** What takes messages out: `context_edit` entries with pi-midcompact's blocks, or `context_compaction` entries. */
    removals: 'edits' | 'records' | 'none';
    /** What it drops beyond what Pi does: custom messages with `excludeFromContext`, or a failed reply and its results. */
    drops?: 'excluded-messages' | 'failed-turns';
    /** The folder beside `sessions` that holds images by their hash. */
    imageFolder?: string;
  };

  /** What it would ignore, each with the sentence that refuses it. */
  ignores: Partial<Record<Ability, Phrase>>;
  supportFor(question: SupportQuestion): Support;

  /** How it is run. */
  command: {
    program: string;
    /** The setting that gives another path for the program. */
    pathSetting?: 'piPath';
    /** Matches the name of its npm package. */
    packageName: RegExp;
    resumeOption: string;
  };
}
