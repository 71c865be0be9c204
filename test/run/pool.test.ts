import { afterEach, expect, test, vi } from 'vitest';
import { keyFor } from '../../src/engines/dice.js';
import { scenarioFromText } from '../../src/format/files.js';
import { compile } from '../../src/model/compile.js';
import { sharedText } from '../../src/model/inputs.js';
import { ThreadPool } from '../../src/run/pool.js';
import { RecentModels } from '../../src/run/recent-models.js';
import { performTask } from '../../src/run/tasks.js';

/** Ten characters, each of whom ends with `x`. */
function chunkOf(x) {
  const [cohort] = compile(
    scenarioFromText(`state: { x: 0 }\non: { start: x = ${x} * d1 }\nmetrics: { x: { value: x } }`),
  ).cohorts;
  const sides = [{ model: sharedText(cohort.model('sample')), inputs: [], key: keyFor('1', 'all') }];
  return { task: 'sample', input: { counter: 'tally', sides, first: 1, count: 10, expected: 10 } };
}
const totalOf = ({ part }) => Number(part.metrics[0].final.sum);

/** Threads that answer only when they are told to. */
function manual(threads, joinsIn) {
  const spawned = [];
  const spawn = ({ onOutput }) => {
    const models = new RecentModels();
    const thread = {
      sent: [],
      isEnded: false,
      post: (request) => thread.sent.push(structuredClone(request)),
      terminate: () => (thread.isEnded = true),
      answer: () => onOutput(performTask(models.restore(thread.sent.shift()))),
    };
    spawned.push(thread);
    return thread;
  };
  return { pool: new ThreadPool({ threads, joinsIn, spawn }), spawned };
}

afterEach(() => vi.useRealTimers());

test('a model that a thread has lately had is not sent again, and each chunk still gets its own', async () => {
  const { pool, spawned } = manual(1, false);
  const sentWhole = [];
  for (const x of [1, 2, 1, 2, 3, 4, 5, 6, 7, 8, 1, 8, 4]) {
    const output = pool.run(chunkOf(x));
    if (typeof spawned[0].sent[0].input.sides[0].model === 'string') sentWhole.push(x);
    spawned[0].answer();
    expect(totalOf(await output)).toBe(10 * x);
  }
  expect(sentWhole).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 1]);
});

test('the caller counts as one of the threads, and the others have chunks in hand meanwhile', async () => {
  const { pool, spawned } = manual(2, true);
  const outputs = [1, 2, 3, 4].map((x) => pool.run(chunkOf(x)));
  expect(totalOf(await outputs[1])).toBe(20);
  expect(spawned.map(({ sent }) => sent.length)).toEqual([3]);
  while (spawned[0].sent.length > 0) spawned[0].answer();
  expect((await Promise.all(outputs)).map(totalOf)).toEqual([10, 20, 30, 40]);
});

test('a chunk that waits behind a cancelled one is not lost when their thread is ended', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const { pool, spawned } = manual(2, true);
  const stop = new AbortController();
  const cancelled = pool.run(chunkOf(1), stop.signal).catch(({ name }) => name);
  const [here, behind] = [2, 3].map((x) => pool.run(chunkOf(x)));
  stop.abort();
  expect(await cancelled).toBe('AbortError');
  await here;
  vi.runAllTimers();
  expect(spawned[0].isEnded).toBe(true);
  spawned[1].answer();
  expect(totalOf(await behind)).toBe(30);
});
