export default async function tearDown() {
  for (const step of globalThis.sluiceTearDownSteps) await step();
}
