// Gives each call a worker, in the order of the calls. A search reads no messages, and shared
// memory needs special headers, so the way to abort one is to end its worker.

/**
 * @typedef {import("./serve.js").Request} Request
 * @typedef {import("./serve.js").Reply} Reply
 * @typedef {import("./serve.js").Event} Event
 * @typedef {import("./serve.js").End} End
 * @typedef {{post(request: Request): void, setBusy(isBusy: boolean): void, end(): void}} Thread
 *
 * @typedef {object} Platform
 * @property {number} workers the most at once
 * @property {number} memory MiB for each, by default
 * @property {() => Promise<WebAssembly.Module>} compile
 * @property {(onReply: (reply: Reply) => void, onError: (error: unknown) => void) => Thread} start
 *
 * @typedef {object} Job
 * @property {Request} request
 * @property {(event: Event) => void} onEvent
 * @property {(end: End) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {Slot} [slot]
 * @property {boolean} [isOver]
 *
 * @typedef {{thread: Thread, job?: Job, hasModule?: boolean}} Slot
 */

export class Pool {
  #platform;
  #module;
  /** @type {Set<Slot>} */
  #slots = new Set();
  /** @type {Job[]} */
  #waiting = [];
  #next = 0; // in #waiting, since shift() is slow on a long array

  /**
   * @param {Platform} platform
   * @param {WebAssembly.Module} module
   */
  constructor(platform, module) {
    this.#platform = platform;
    this.#module = module;
  }

  /**
   * An exception from `onEvent` ends the job as an abort does.
   * @param {Omit<Request, "memory"> & {memory?: number}} request
   * @param {Job["onEvent"]} onEvent
   * @param {AbortSignal} [signal]
   * @returns {Promise<End>}
   */
  run(request, onEvent, signal) {
    let abort = () => {};
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      /** @type {Job} */
      const job = {
        request: { ...request, memory: request.memory ?? this.#platform.memory },
        onEvent,
        resolve,
        reject,
      };
      abort = () => this.#fail(job, signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#waiting.push(job);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  #dispatch() {
    while (this.#next < this.#waiting.length) {
      const job = this.#waiting[this.#next];
      try {
        if (!job.isOver && !this.#begin(job)) return;
      } catch (error) {
        job.isOver = true;
        job.reject(error);
      }
      delete this.#waiting[this.#next++];
    }
    this.#waiting.length = this.#next = 0;
  }

  /** @param {Job} job */
  #begin(job) {
    const slot = [...this.#slots].find((each) => !each.job) ?? this.#addSlot();
    if (!slot) return false;
    slot.thread.post(slot.hasModule ? job.request : { ...job.request, module: this.#module });
    slot.thread.setBusy(true);
    slot.hasModule = true;
    slot.job = job;
    job.slot = slot;
    return true;
  }

  #addSlot() {
    if (this.#slots.size >= this.#platform.workers) return undefined;
    /** @type {Slot} */
    const slot = {
      thread: this.#platform.start(
        (reply) => slot.job && this.#receive(slot, slot.job, reply),
        (error) => (slot.job ? this.#fail(slot.job, error) : this.#drop(slot)),
      ),
    };
    this.#slots.add(slot);
    return slot;
  }

  /** @param {Slot} slot */
  #drop(slot) {
    slot.job = undefined;
    slot.thread.end();
    this.#slots.delete(slot);
  }

  /**
   * @param {Slot} slot
   * @param {Job} job
   * @param {Reply} reply
   */
  #receive(slot, job, reply) {
    if ("crash" in reply) return this.#fail(job, reply.crash);
    if ("event" in reply) {
      try {
        job.onEvent(reply);
      } catch (error) {
        this.#fail(job, error);
      }
      return;
    }
    job.isOver = true;
    job.resolve(reply);
    slot.job = undefined;
    slot.thread.setBusy(false);
    this.#dispatch();
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #fail(job, reason) {
    if (job.isOver) return;
    job.isOver = true;
    job.reject(reason);
    if (job.slot) this.#drop(job.slot);
    // Later, since the waiting jobs may have the same signal.
    setTimeout(() => this.#dispatch());
  }
}
