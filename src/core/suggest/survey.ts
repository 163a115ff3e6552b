import { groupBy } from '../group.ts';
import type { Atom } from '../context/atoms.ts';
import { guardsOf, type Guards } from './guards.ts';
import type { KeepRule } from './keep-rules.ts';
import { materialOf, type Material, type Passage } from './material.ts';
import { namesOf, type Names } from './names.ts';
import { stretchesOf, type Stretch } from './stretches.ts';
import { worthsOf, type Outlook, type Worths } from './worth.ts';

/** All that the suggester reads out of a context's text. */
export interface Survey extends Material {
  guards: Guards;
  stretches: Stretch[];
  stretchesIn(passage: Passage): Stretch[];
  names: Names;
  worths: Worths;
}

export function surveyOf(atoms: Atom[], keep: KeepRule[], outlook: Outlook): Survey {
  const material = materialOf(atoms);
  const guards = guardsOf(material, keep);
  const stretches = stretchesOf(material.passages, guards);
  const byPassage = groupBy(stretches, ({ passage }) => passage);
  const names = namesOf(stretches);
  const worths = worthsOf(material, stretches, names, outlook);
  return { ...material, guards, stretches, stretchesIn: (passage) => byPassage.get(passage) ?? [], names, worths };
}
