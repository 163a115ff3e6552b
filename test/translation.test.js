import { expect, test } from 'vitest';
import { chinese as zh } from '../src/renderer/chinese/index.ts';
import { sentences } from './support/sentences.js';

const holes = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test('Chinese has every sentence of the window, and no other', () => {
  expect(Object.keys(zh).sort()).toEqual([...sentences().keys()].sort());
});

test('a translation has the same values as its sentence', () => {
  expect(Object.entries(zh).filter(([english, chinese]) => String(holes(english)) !== String(holes(chinese)))).toEqual(
    [],
  );
});
