// What each worker thread runs. Most only ever sample, and so never load the compiler.
import { parentPort } from 'node:worker_threads';
import { sampleChunk, type Chunk } from '../run/chunk.js';
import { RecentModels, type SentRequest } from '../run/recent-models.js';

const models = new RecentModels();

// Only chunks wait behind one another, so the answers keep their order.
parentPort!.on('message', async (sent: SentRequest) => {
  const request = models.restore(sent);
  parentPort!.postMessage(
    request.task === 'sample'
      ? sampleChunk(request.input as Chunk)
      : (await import('../run/tasks.js')).performTask(request),
  );
});
