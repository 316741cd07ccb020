import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { ApiError, callerHeader, internalTokenHeader } from '@sluice/service-kit';
import { createTestPlatform, eventually, testCaller } from '@sluice/testkit';
import { notesService } from '../../test/notes-service/notes-service.ts';

const hooks = {};
const begun = [];
let platform, app;

beforeAll(async () => {
  platform = await createTestPlatform();
  app = await platform.start([notesService(hooks)]);
});
afterEach(() => {
  for (const sent of begun.splice(0)) sent.destroy();
  hooks.authorize = undefined;
});
afterAll(() => platform.stop());

/** A request whose body is not finished, and whose answer is not read, until the test does so. */
function begin(caller, method, path, headers = {}) {
  const sent = request(`${app.internalUrls.get('radar')}/api/v1/notes${path}`, {
    method,
    agent: false,
    headers: {
      [internalTokenHeader]: platform.secrets.internalToken,
      [callerHeader]: JSON.stringify(caller),
      ...headers,
    },
  });
  const response = new Promise((resolve) => sent.on('error', () => {}).on('response', resolve));
  sent.flushHeaders();
  begun.push(sent);
  return { sent, response };
}

const beginReads = (caller, count) => Array.from({ length: count }, () => begin(caller, 'GET', '/1'));
const anotherAccountIsServed = () =>
  app
    .agent('radar', testCaller())
    .post('/api/v1/notes')
    .send({ text: 'x'.repeat(100_000) })
    .expect(201);

test('an account runs six requests at a time, even if it hangs up on them', async () => {
  const running = [];
  hooks.hold = () => new Promise((resolve) => running.push(resolve));
  const caller = testCaller();
  const first = beginReads(caller, 6);
  await eventually(() => expect(running.length).toBe(6));
  for (const { sent } of first) sent.destroy();
  const [seventh] = beginReads(caller, 1);
  await anotherAccountIsServed();
  expect(running.length).toBe(6);

  hooks.hold = () => 'at last';
  for (const finish of running) finish('');
  expect((await seventh.response).statusCode).toBe(200);
});

test('an account that leaves six large answers unread gets no seventh made', async () => {
  let made = 0;
  const text = 'x'.repeat(16_000_000);
  hooks.hold = () => (made += 1) && text;
  const caller = testCaller();
  const [unread] = await Promise.all(beginReads(caller, 6).map(({ response }) => response));
  const [seventh] = beginReads(caller, 1);
  await anotherAccountIsServed();
  expect(made).toBe(6);

  await once(unread.resume(), 'end');
  expect((await seventh.response).statusCode).toBe(200);
});

test('unfinished uploads hold 32 MiB of an account, and delay only its further large bodies', async () => {
  let arrived = 0;
  hooks.authorize = () => void (arrived += 1);
  const caller = testCaller();
  const withheld = Array.from({ length: 128 }, () =>
    begin(caller, 'POST', '', { 'content-length': 262_144 }),
  );
  await eventually(() => expect(arrived).toBe(128));
  const large = begin(caller, 'POST', '');
  let answered = false;
  void large.response.then(() => (answered = true));
  large.sent.end(JSON.stringify({ text: 'x'.repeat(20_000) }));
  await app.agent('radar', caller).post('/api/v1/notes').send({ text: 'small' }).expect(201);
  await anotherAccountIsServed();
  expect(answered).toBe(false);

  withheld[0].sent.destroy();
  expect((await large.response).statusCode).toBe(201);
});

test('a caller who may not send a body is refused before it has sent any', async () => {
  hooks.authorize = () => Promise.reject(new ApiError('forbidden'));
  const { response } = begin(testCaller(), 'POST', '', { 'content-length': 200_000 });
  expect((await response).statusCode).toBe(403);
});

test('a body of more than 16,384 values is refused', async () => {
  const post = (count) =>
    app
      .agent('radar', testCaller())
      .post('/api/v1/notes')
      .send({ text: 'a', extra: Array(count).fill(0) });
  await post(16_382).expect(201);
  expect((await post(16_383).expect(413)).body.error.detail).toBe('the limit is 16384 JSON values');
});
