// The plugin named by $WHOLE_PLUGIN, deaf to all but calls and blind to DSH's services.
import process from 'node:process'

const whole = await import(process.env.WHOLE_PLUGIN ?? '')

/** @param {any} ctx @param {object} config */
export function apply(ctx, config) {
  /** @param {string} seam @param {unknown} handler */
  const on = (seam, handler) => seam === 'tools/pre-execute' && ctx.on(seam, handler)
  whole.apply({ on, get: () => undefined, tools: ctx.tools }, config)
}
