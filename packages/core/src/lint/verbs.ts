import { wordsOf } from '../shared/values.js'

const split = (text: string): string[] => text.trim().split(/\s+/)

/** Verbs that promise a change, so a tool that starts with one is not read-only. */
export const CHANGING_VERBS = /* @__PURE__ */ split(`
  accept activate add approve archive assign ban book buy cancel charge create deactivate decline
  delete deploy destroy disable donate drop edit enable erase grant insert install invite merge
  modify pay place post publish purchase purge refund register reject remove rename replace reserve
  reset revoke save sell send set ship sign submit subscribe suspend terminate transfer uninstall
  unsubscribe update upload wipe withdraw write`)

const OTHER_VERBS = /* @__PURE__ */ split(`
  adjust allow analyse answer append apply ask attach audit block bookmark browse build call capture
  change check checkout choose claim clean clear click clone close collapse collect combine comment
  commit compare compile complete compose compute configure confirm connect contact continue convert
  copy count crop cut debug decrease decrement define deliver deny deposit describe detach detect
  diagnose discard discover dismiss dispatch display download draft draw echo email empty end enrol
  enroll enter estimate execute exit expand explain export extend extract fetch file fill filter
  find finish fix flag flip focus follow format forward get give go greet group hide highlight hold
  import increase increment insert inspect issue join jump label launch leave like link list load
  lock log login logout look lookup make manage mark match measure move mute open order paint parse
  paste pause perform pick pin ping plan play plot predict prefill prepare press preview print
  process promote propose pull push put query queue quit quote raise rank rate read receive
  recommend record redeem redo reduce refine refresh release remind render repeat reply report
  request resize resolve respond restore resume retrieve retry return reveal revert review run say
  scale scan schedule score scroll search see select share show skip snooze solve sort split star
  start stop store suggest sum swap switch sync tag take tell test toggle track transform trigger
  trim try turn type undo upgrade use view visit vote wait watch zoom`)

/** Verbs that an agent cannot tell apart, under the first of each group. */
const SYNONYMS = /* @__PURE__ */ split(`
  get,fetch,read,retrieve,load search,find,query,lookup create,add,insert,make
  update,edit,modify,change delete,remove,erase,destroy show,display,view`)

export const plainVerb = (verb: string): string =>
  SYNONYMS.map((group) => group.split(',')).find((group) => group.includes(verb))?.[0] ?? verb

export function isVerb(word: string): boolean {
  const known = (each: string) => CHANGING_VERBS.includes(each) || OTHER_VERBS.includes(each)
  return (
    known(word) ||
    known(word.replace(/^(re|un|de|dis)/, '')) ||
    /^.{3,}(i[sz]e|yze|ify|[cginru]ate|[aius]late|date|tate)$/.test(word)
  )
}

/** A name's words, verb first: `shop.add_item` drops its namespace, and `cart.add` turns round. */
export function wordsOfName(name: string): string[] {
  const [action = [], namespace = []] = name.split('.').map(wordsOf).reverse()
  return action.length > 1 ? action : [...action, ...namespace]
}
