import { expect, test } from '@jest/globals';
import { testAdmin } from '@sluice/testkit';
import { syntheticHistory, useConsoleWorld } from './test/console-world.ts';
import type { Visitor } from './test/visitor.ts';

const world = useConsoleWorld();

function recordPatches({ page }: Visitor) {
  const bodies: unknown[] = [];
  page.on('request', (request) => request.method() === 'PATCH' && bodies.push(request.postDataJSON()));
  return bodies;
}

/** Presses the button, and gives the lines that say what someone else changed. */
async function meetConflict(visitor: Visitor, button: string) {
  await visitor.button(button, visitor.dialog).click();
  await visitor.expectRefusal(409);
  const notice = visitor.dialog.getByRole('status');
  await notice.waitFor();
  await visitor.checkWithAxe();
  return notice.locator('dt, dd').allTextContents();
}

test('renaming an account from a list loaded earlier does not make a demoted admin an admin again', async () => {
  const params = { id: (await world.addUser('Synthetic deputy')).account.id };
  await world.admin.updateAccount({ params, body: { role: 'admin' } });
  const admin = await world.visitAs(testAdmin.email);
  const patches = recordPatches(admin);
  await admin.open('/admin/accounts');
  await world.admin.updateAccount({ params, body: { role: 'user' } });

  await admin.chooseAction('Synthetic deputy', 'Edit');
  await admin.field('Name', admin.dialog).fill('Synthetic retiree');
  expect(await meetConflict(admin, 'Save')).toEqual(['Role', 'Was Admin', 'Now User']);
  expect(await admin.field('Name', admin.dialog).inputValue()).toBe('Synthetic retiree');
  expect(await admin.field('Role', admin.dialog).inputValue()).toBe('user');
  expect(await world.admin.getAccount({ params })).toMatchObject({ name: 'Synthetic deputy', role: 'user' });

  await admin.finishDialog('Save');
  expect(await world.admin.getAccount({ params })).toMatchObject({ name: 'Synthetic retiree', role: 'user' });
  expect(patches).toEqual([
    { name: 'Synthetic retiree', version: 2 },
    { name: 'Synthetic retiree', version: 3 },
  ]);

  await admin.chooseAction('Synthetic retiree', 'Disable');
  await world.admin.updateAccount({ params, body: { role: 'admin' } });
  expect(await meetConflict(admin, 'Disable')).toEqual(['Role', 'Was User', 'Now Admin']);
  await admin.finishDialog('Disable');
  expect((await world.admin.getAccount({ params })).disabled).toBe(true);
});

test('on a phone and in Chinese, adding a scope does not bring back one that was withdrawn meanwhile', async () => {
  const expiresAt = '2027-06-01T08:30:00.000Z';
  const { id } = await world.admin.createKey({
    body: { name: 'Synthetic feed', scopes: ['repos:read', 'articles:read'], expiresAt },
  });
  const admin = await world.visitAs(testAdmin.email, {
    locale: 'zh-CN',
    viewport: { width: 360, height: 740 },
  });
  await admin.open('/keys');
  await admin.button('Synthetic feed 的操作').click();
  await admin.page.getByRole('menuitem', { name: '编辑' }).click();
  await admin.field('rankings:read', admin.dialog).check();
  await admin.field('名称', admin.dialog).fill('Mine');
  await world.admin.updateKey({ params: { id }, body: { name: 'Theirs', scopes: ['repos:read'] } });

  expect(await meetConflict(admin, '保存')).toEqual([
    '名称',
    '原为 Synthetic feed',
    '现为 Theirs',
    '你也修改了此项，保存后以你的修改为准。',
    '权限',
    '已移除 articles:read',
    '你也修改了此项，表单已合并双方的修改。',
  ]);
  await admin.finishDialog('保存');
  expect(await world.admin.getKey({ params: { id } })).toMatchObject({
    name: 'Mine',
    scopes: ['repos:read', 'rankings:read'],
    expiresAt,
  });
});

test('giving a project a category does not show one that was hidden meanwhile', async () => {
  await world.admin.importHistory({ body: { rows: syntheticHistory.slice(0, 1) } });
  const params = { id: (await world.admin.listProjects()).projects[0]?.id ?? '' };
  const admin = await world.visitAs(testAdmin.email, { viewport: { width: 360, height: 740 } });
  await admin.open('/admin/radar?tab=projects');
  await admin.button('Edit').click();
  await admin.field('Category', admin.dialog).fill('tools');
  await world.admin.updateProject({ params, body: { status: 'hidden' } });
  expect(await meetConflict(admin, 'Save')).toEqual(['Status', 'Was Active', 'Now Hidden']);
  await admin.finishDialog('Save');
  expect(await world.admin.getProject({ params })).toMatchObject({ categoryCode: 'tools', status: 'hidden' });
});
