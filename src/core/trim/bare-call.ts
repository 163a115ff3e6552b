import type { ContentBlock, Message } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { isThinking, obstacleToThinking, pairsReasoning } from '../session/providers.ts';
import { cutText } from './cuts.ts';
import { textsOf, withTexts } from './texts.ts';

const LONGEST_TEXT = 240;

/** The least of a reply that its provider takes back with its first call, with `words` said before that call. */
export function bareCallOf(reply: Message, words: ContentBlock[] = []): ContentBlock[] {
  const blocks = blocksOf(reply) as ContentBlock[];
  const first = blocks.findIndex(({ type }) => type === 'toolCall');
  const thinking = obstacleToThinking(reply) ? blocks.slice(0, first).filter(isThinking) : [];
  const isPaired = thinking.length > 0 && pairsReasoning(reply);
  const needed: Message = {
    role: 'assistant',
    content: isPaired ? blocks.slice(0, first + 1) : [...thinking, blocks[first]],
  };

  const long = textsOf(needed).filter(({ text }) => text.length > LONGEST_TEXT);
  const shortened = long.map((found) => {
    const cuts = [{ from: 1, to: found.text.split('\n').length }];
    return { ...found, text: cutText(found.text, cuts, found.setting) };
  });
  const { content } = withTexts(needed, shortened) as { content: ContentBlock[] };
  return content.toSpliced(isPaired ? 0 : thinking.length, 0, ...words);
}
