import type { Finding } from '../doctor/finding.ts';
import { call, Handle, View } from './define.ts';

export const doctorCalls = {
  /** The damage in the file as it is now, by line. */
  diagnose: call({ session: Handle }).returns<Finding[]>(),
  /** Writes a repaired copy beside the session, and gives its handle. */
  repairedCopy: call({ view: View }).returns<string>(),
};
