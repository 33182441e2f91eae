// The page's side of worker.js. One request runs at a time, and a new one cancels the last.
'use strict';

class Cancelled extends Error {}

class Command {
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  ask(request, details = {}) {
    this.cancel();
    this.worker ??= new Worker('worker.js');
    this.worker.postMessage({request, ...details});
    return new Promise((resolve, reject) => {
      this.reject = reject;
      this.worker.onerror = () => this.stop(new Error('its files could not be loaded'));
      this.worker.onmessage = ({data}) => {
        if ('progress' in data) return this.onProgress(data.progress);
        if ('failure' in data) return this.stop(new Error(data.failure));
        this.reject = null;
        resolve(data.answer);
      };
    });
  }

  cancel() {
    if (this.reject) this.stop(new Cancelled());
  }

  // WebAssembly cannot be interrupted, so the worker goes.
  stop(reason) {
    this.worker.terminate();
    this.reject?.(reason);
    this.worker = this.reject = null;
  }
}
