import { showTranscript } from '../e2e/fixtures.js';
import { bareWindow, listedLibrary } from './support/start/sides.js';
import { append, click, clickLive, exported, frames, indexing, zooming } from './support/window-sides.js';

const OUTLINE = '[role=tree][aria-label=Outline]';

const painting = (view, open, huge) => [
  {
    title: `Click to painted ${view}, M`,
    coppice: open('M'),
    peerName: '`pi --export` and its page in Chromium',
    peer: exported('M'),
    faster: 30,
  },
  {
    title: `Click to painted ${view}, ${huge}`,
    coppice: open(huge),
    peerName: 'the same in M',
    peer: open('M'),
    within: 1.5,
  },
];

const moving = (title, name, coppice) => ({
  title: `${title} of ${name}: 95th-percentile frame`,
  coppice,
  peerName: 'the idle window',
  peer: frames(name),
  within: 1.2,
  runs: 3,
});

export const rows = [
  {
    title: 'Start to a listed library, L, indexed',
    coppice: listedLibrary('L'),
    peerName: 'a bare Electron window',
    peer: bareWindow('L'),
    within: 1.5,
  },
  ...painting('story', click, 'B'),
  ...painting('transcript', clickLive, 'H'),
  {
    title: 'An append to H reaches the screen',
    coppice: append('H'),
    peerName: 'the same in M',
    peer: append('M'),
    within: 1.5,
    runs: 3,
  },
  moving('Scroll the transcript', 'H', frames('H', '[role=region][aria-label=Transcript]', showTranscript)),
  moving(
    'Scroll the story',
    'B',
    frames('B', OUTLINE, (page) => page.locator(OUTLINE).press('End')),
  ),
  moving('Zoom the story', 'B', zooming('B')),
  {
    title: 'Scroll the library while N is listed and indexed: 95th-percentile frame',
    coppice: indexing('N'),
    peerName: 'the idle window',
    peer: frames('M'),
    within: 1.2,
    runs: 1,
    warm: true,
  },
];
