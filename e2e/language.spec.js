import { expect, test } from './fixtures.js';
import { fourTurns } from './workbench.js';

test('the window, its menus and what main refuses turn Chinese, and stay so', async ({ home, launch }) => {
  const file = home.save(fourTurns().script);
  const first = await launch([file]);
  await first.page.getByRole('button', { name: 'Settings' }).click();
  await first.page.getByRole('dialog').getByRole('button', { name: '中文' }).click();
  await expect(first.page.getByRole('dialog', { name: '设置' })).toBeVisible();
  await first.app.close();

  const { app, page } = await launch([file]);
  await page.getByRole('tab', { name: '压缩' }).click();
  await page.getByRole('tree', { name: '轮次' }).getByText('Work on cart').click();
  await page.keyboard.press('Delete');
  await expect(page.getByRole('alert')).toContainText('它陈述了任务');
  await expect
    .poll(() => app.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label)))
    .toContain('文件');
});
