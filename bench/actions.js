import { homeOf, inWindow } from './support/window-sides.js';
import { COMPRESS, SUGGEST, timeSteps } from './support/window-steps.js';

const REVIEW = ['ControlOrMeta+Enter', '[aria-label="The context after"] article'];
const COMMIT = ['ControlOrMeta+Enter', '.toast button:not(.dismiss)'];

let samples = 0;

/** Times the last of `steps`, in an app that has not done it before. */
const action = (title, ...steps) => ({
  title: `${title}, in M`,
  runs: 3,
  coppice: () =>
    inWindow(homeOf('M', steps.includes(COMMIT) ? `committing-${++samples}` : 'reading'), (page) =>
      timeSteps(page, ...steps),
    ),
});

export const rows = [
  action('Open the command palette', ['ControlOrMeta+Shift+p', 'dialog [role=option]']),
  action('Show the model’s view', ['ControlOrMeta+2', '[aria-label=Context] article']),
  action('Open the workbench', COMPRESS),
  action('Suggest a plan', COMPRESS, SUGGEST),
  action('Review it', COMPRESS, SUGGEST, REVIEW),
  action('Commit it', COMPRESS, SUGGEST, REVIEW, COMMIT),
];
