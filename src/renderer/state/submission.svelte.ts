import { Refusal } from '../../core/phrase.ts';
import { explain } from './toasts.svelte.ts';

/** A dialog's write. If it is refused the dialog stays, with what was typed and the reason. */
export class Submission {
  busy = $state(false);
  failure = $state('');

  async run(write: () => Promise<unknown>, close: () => void): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await write();
      close();
    } catch (error) {
      // The offer of a version 3 copy is a toast, which cannot be pressed behind a dialog.
      if (error instanceof Refusal && error.code === 'version-1') {
        close();
        throw error;
      }
      this.failure = explain(error);
    } finally {
      this.busy = false;
    }
  }
}
