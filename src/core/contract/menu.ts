import * as v from 'valibot';
import { call } from './define.ts';

const Text = v.pipe(v.string(), v.maxLength(200));

const ROLES = [
  'undo',
  'redo',
  'cut',
  'copy',
  'paste',
  'selectAll',
  'zoomIn',
  'zoomOut',
  'resetZoom',
  'togglefullscreen',
  'close',
  'quit',
] as const;

const MenuItem = v.union([
  v.strictObject({ type: v.literal('separator') }),
  v.strictObject({ role: v.picklist(ROLES), label: Text }),
  v.strictObject({ id: Text, label: Text, enabled: v.boolean(), accelerator: v.optional(Text) }),
]);
export type MenuItem = v.InferOutput<typeof MenuItem>;

const MenuBar = v.pipe(
  v.array(v.strictObject({ label: Text, items: v.pipe(v.array(MenuItem), v.maxLength(100)) })),
  v.maxLength(20),
);
export type MenuBar = v.InferOutput<typeof MenuBar>;

export const menuCalls = {
  showMenus: call({ menus: MenuBar }).returns<void>(),
};
