/** The words that Pi sends for messages that providers have no role for. */
import {
  asText,
  type BashMessage,
  type BranchSummaryMessage,
  type CompactionSummaryMessage,
} from '../session/entry.ts';

/** The result that Pi makes up for a call that has none. */
export const INVENTED_RESULT = 'No result provided';

export function sentSummary({ role, summary }: BranchSummaryMessage | CompactionSummaryMessage): string {
  return role === 'compactionSummary'
    ? `The conversation history before this point was compacted into the following summary:\n\n<summary>\n${asText(summary)}\n</summary>`
    : `The following is a summary of a branch that this conversation came back from:\n\n<summary>\n${asText(summary)}</summary>`;
}

function truncationOf({ fullOutputPath, fullOutputError }: BashMessage): string {
  if (fullOutputPath) return `[Output truncated. Full output: ${fullOutputPath}]`;
  return fullOutputError
    ? `[Output truncated. Could not save the full output: ${fullOutputError}]`
    : '[Output truncated]';
}

export function sentCommand(message: BashMessage): string {
  const { command, output, cancelled, exitCode, truncated } = message;
  const parts = [`Ran \`${asText(command)}\`\n${output ? `\`\`\`\n${asText(output)}\n\`\`\`` : '(no output)'}`];
  if (cancelled) parts.push('(command cancelled)');
  else if (exitCode) parts.push(`Command exited with code ${exitCode}`);
  if (truncated) parts.push(truncationOf(message));
  return parts.join('\n\n');
}
