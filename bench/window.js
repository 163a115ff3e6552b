import { append, click, exported, frames } from './support/window-sides.js';

const scrolling = (title, list) => ({
  title: `Scroll ${title} of H: 95th-percentile frame`,
  coppice: frames('H', list),
  peerName: 'the idle window',
  peer: frames('H'),
  within: 1.2,
  runs: 3,
});

export const rows = [
  {
    title: 'Click to painted tree and transcript, M',
    coppice: click('M'),
    peerName: '`pi --export` and its page in Chromium',
    peer: exported('M'),
    faster: 20,
  },
  {
    title: 'Click to painted tree and transcript, H',
    coppice: click('H'),
    peerName: 'the same in M',
    peer: click('M'),
    within: 2,
  },
  {
    title: 'An append to H reaches the screen',
    coppice: append('H'),
    peerName: 'the same in M',
    peer: append('M'),
    within: 1.5,
    runs: 3,
  },
  scrolling('the transcript', '[role=region][aria-label=Transcript]'),
  scrolling('the tree', '[role=tree][aria-label=Outline]'),
];
