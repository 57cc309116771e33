import { StoryseamError } from "@storyseam/core";
import { applyChange, type Change, type Subject } from "./changes.ts";
import type { Edits } from "./edits.ts";
import { readEdits, removeEdits, revisionOf, type SavedEdits, writeEdits } from "./saved.ts";

/** A change, or a step through the history of changes. */
export type Command = Change | { kind: "undo" | "redo" };

/** A change was made to edits that someone else has changed since. */
export class ConflictError extends StoryseamError {}

/** The edits on disk, if there are any, and where the history can go from them. */
export interface EditorState extends Partial<SavedEdits> {
  canUndo: boolean;
  canRedo: boolean;
}

const MOST_UNDOS = 200;

/** One recording's edits. The file is the truth: it is read before each command and written before the answer. */
export class Editor {
  #path: string;
  /** Undefined stands for no file. */
  #past: (Edits | undefined)[] = [];
  #future: (Edits | undefined)[] = [];
  #lastKind: Command["kind"] | undefined;
  #saved: SavedEdits | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.#path = path;
  }

  read(): Promise<EditorState> {
    return this.#inTurn(() => this.#load());
  }

  /** `proposal` is what the editor sees while there are no edits. */
  perform(command: Command, revision: string, subject: Subject & { proposal: Edits }): Promise<EditorState> {
    return this.#inTurn(async () => {
      const current = await this.#load();
      if (revision !== revisionSeen(current, subject.proposal))
        throw new ConflictError(`${this.#path}: changed elsewhere meanwhile`);
      if (isChange(command)) {
        const saved = await this.#save(applyChange(current.edits ?? subject.proposal, command, subject));
        // A whole drag of the slider is undone in one step.
        if (command.kind !== "count" || this.#lastKind !== "count")
          this.#past = [...this.#past, current.edits].slice(-MOST_UNDOS);
        this.#future = [];
        this.#lastKind = command.kind;
        return this.#stateOf(saved);
      }
      const [from, to] = command.kind === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
      if (from.length === 0) return current;
      const saved = await this.#save(from.at(-1));
      from.pop();
      to.push(current.edits);
      this.#lastKind = command.kind;
      return this.#stateOf(saved);
    });
  }

  async #load(): Promise<EditorState> {
    const saved = await readEdits(this.#path, this.#saved).catch((error) => {
      if (error.cause?.code !== "ENOENT") throw error;
      return undefined;
    });
    // Undoing would wipe out what another program wrote.
    if (saved?.revision !== this.#saved?.revision)
      [this.#past, this.#future, this.#lastKind] = [[], [], undefined];
    return this.#stateOf(saved);
  }

  #save(edits: Edits | undefined): Promise<SavedEdits | undefined> {
    return edits ? writeEdits(this.#path, edits) : removeEdits(this.#path);
  }

  #stateOf(saved: SavedEdits | undefined): EditorState {
    this.#saved = saved;
    const [canUndo, canRedo] = [this.#past.length > 0, this.#future.length > 0];
    return { ...saved, canUndo, canRedo };
  }

  #inTurn(work: () => Promise<EditorState>): Promise<EditorState> {
    const turn = this.#turn.then(work, work);
    this.#turn = turn;
    return turn;
  }
}

/** Stands for the stories that an editor sees. Without edits, a new analysis may change them too. */
export function revisionSeen({ revision }: EditorState, proposal: Edits): string {
  return revision ?? revisionOf(JSON.stringify(proposal));
}

function isChange(command: Command): command is Change {
  return command.kind !== "undo" && command.kind !== "redo";
}
