// Runs the opgate command, away from the page's thread. Each request gets a new instance, as each command gets a new
// process, so that none inherits another's memory.
'use strict';
importScripts('opgate.js');

const compiled = fetch('opgate.wasm').then(async response => {
  if (!response.ok) throw new Error(`opgate.wasm could not be fetched (${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
});

const decode = bytes => new TextDecoder().decode(new Uint8Array(bytes));

async function start(files, onOutput, onError) {
  const module = await compiled;
  const opgate = await instantiateOpgate({
    thisProgram: 'opgate',
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
    preRun: [({FS}) => FS.init(() => null, onOutput, onError)],
  });
  opgate.FS.mkdir('/files');
  opgate.FS.chdir('/files');
  for (const {name, blob} of files) opgate.FS.writeFile(name, new Uint8Array(await blob.arrayBuffer()), {canOwn: true});
  return opgate;
}

const requests = {
  async choices() {
    return JSON.parse((await start([])).ccall('opgate_web_choices', 'string'));
  },

  async isCompiled({file}) {
    return (await start([file])).ccall('opgate_web_is_compiled', 'boolean', ['string'], [file.name]);
  },

  async run({words, files, output}) {
    const printed = [];
    let errors = [];
    // On a terminal the command draws its progress after a carriage return, and ends by wiping it.
    const opgate = await start(files, byte => printed.push(byte), byte => {
      if (byte !== 13) return errors.push(byte);
      const [, done, total] = decode(errors).match(/(\d+) of (\d+)/) ?? [];
      if (total) postMessage({progress: done / total});
      errors = [];
    });
    opgate.FS.getStream(2).tty = {};
    const status = opgate.callMain(words);
    const written = output && status === 0 ? new Blob([opgate.FS.readFile(output)]) : null;
    return {status, printed: decode(printed), errors: decode(errors), written};
  },
};

onmessage = async ({data}) => {
  try {
    postMessage({answer: await requests[data.request](data)});
  } catch (error) {
    postMessage({failure: error.message ?? String(error)});
  }
};
