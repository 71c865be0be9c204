// What each worker thread runs. Most only ever sample, and so never load the compiler.
import { parentPort } from 'node:worker_threads';
import { sampleChunk, type Chunk } from '../run/chunk.js';
import type { TaskRequest } from '../run/tasks.js';

parentPort!.on('message', async (request: TaskRequest) =>
  parentPort!.postMessage(
    request.task === 'sample'
      ? sampleChunk(request.input as Chunk)
      : (await import('../run/tasks.js')).performTask(request),
  ),
);
