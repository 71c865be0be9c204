// The worker's side of a page. The page starts one worker, which starts the scheduler's threads from the same script.
import { LIMITS } from '../../format/limits.js';
import { InputError } from '../../format/problems.js';
import type { Executor } from '../../run/executor.js';
import { RecentModels } from '../../run/recent-models.js';
import { Simulator } from '../../run/simulator.js';
import { performTask } from '../../run/tasks.js';
import { placed } from './problems.js';
import type { JobEnd, JobReply, JobRequest, Jobs } from './protocol.js';
import { workerOf } from './spawn.js';

const THREAD_NAME = 'tasks';

function webExecutor(script: string): Executor {
  return {
    threads: Math.min(navigator.hardwareConcurrency || 1, LIMITS.threads),
    spawn({ onOutput, onDeath }) {
      const worker = workerOf(script, THREAD_NAME);
      worker.onmessage = ({ data }): void => onOutput(data);
      worker.onerror = (event): void => {
        event.preventDefault();
        onDeath(event.message ?? 'it could not start');
      };
      return { post: (request) => worker.postMessage(request), terminate: () => worker.terminate() };
    },
  };
}

function answerRequests<Update>(jobs: Jobs<Update>, simulator: Simulator): void {
  const reply = (message: JobReply<Update>): void => postMessage(message);
  let latest = new AbortController();
  onmessage = async ({ data: { number, job, input } }: MessageEvent<JobRequest>): Promise<void> => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    reply({ number, is: 'heard' });
    const show = (update: Update): void => {
      signal.throwIfAborted();
      reply({ number, is: 'update', update });
    };
    let end: JobEnd<unknown>;
    try {
      end = { done: { output: await jobs[job](input as never, { simulator, signal, show }) } };
    } catch (error) {
      const unforeseen = { severity: 'error', message: `The run failed: ${error}` } as const;
      end = { problems: error instanceof InputError ? error.problems.map(placed) : [unforeseen] };
    }
    reply({ number, is: 'end', end });
  };
}

/** The whole of a worker's script. */
export function serveJobs<Update>(jobs: Jobs<Update>): void {
  onmessage = ({ data: script }: MessageEvent<string>): void => {
    const models = new RecentModels();
    if (self.name === THREAD_NAME)
      onmessage = ({ data }): void => postMessage(performTask(models.restore(data)));
    else answerRequests(jobs, new Simulator(webExecutor(script)));
  };
}
