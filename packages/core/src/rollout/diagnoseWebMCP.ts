import { findModelContext } from '../host/detectHost.js'
import { claimsOf, readTokens, type TokenClaims } from './readTokens.js'

const PROBLEMS = {
  no_support: {
    message: 'This browser does not offer WebMCP to this page.',
    fix: 'Start Chrome with --enable-features=WebMCP, give installOriginTrial() a current token for this origin, or load a polyfill.',
  },
  token_expired: {
    message: 'The origin-trial token has expired.',
    fix: 'Renew it, and give the new token to installOriginTrial().',
  },
  token_for_other_origin: {
    message: 'The origin-trial token was issued for another origin.',
    fix: 'Register this exact scheme, host and port for the trial, or ask for a token that covers subdomains.',
  },
  insecure_context: {
    message: 'The page is not a secure context.',
    fix: 'Serve it, and any page that frames it, over HTTPS or from localhost.',
  },
  permissions_policy: {
    message: 'A Permissions-Policy turns the "tools" feature off.',
    fix: 'Remove tools=() from the Permissions-Policy header, or send tools=(self).',
  },
  frame_not_allowed: {
    message: 'The page is in a cross-origin frame that may not use the "tools" feature.',
    fix: 'Add allow="tools" to the <iframe>, and check that no Permissions-Policy header of either page excludes this origin.',
  },
  origin_agent_cluster: {
    message: 'The page has opted out of origin isolation, which WebMCP requires.',
    fix: 'Remove the Origin-Agent-Cluster: ?0 header from every page of this origin, then open a new tab.',
  },
}

type Cause = keyof typeof PROBLEMS

export interface WebMCPProblem {
  cause: Cause
  message: string
  fix: string
}

export interface WebMCPDiagnosis {
  /** The page has a host, and nothing stops it from taking tools. */
  available: boolean
  problems: WebMCPProblem[]
}

interface FeaturePolicy {
  features(): string[]
  allowsFeature(name: string): boolean
}

function isBlockedByPolicy(): boolean {
  const { permissionsPolicy, featurePolicy: policy = permissionsPolicy } = document as {
    permissionsPolicy?: FeaturePolicy
    featurePolicy?: FeaturePolicy
  }
  // A browser also disallows any feature that it has never heard of.
  return !!policy?.features().includes('tools') && !policy.allowsFeature('tools')
}

function coversPage({ origin, isSubdomain }: TokenClaims): boolean {
  const issued = new URL(origin)
  if (isSubdomain && location.hostname.endsWith(`.${issued.hostname}`)) {
    issued.hostname = location.hostname
  }
  return issued.origin === location.origin
}

function whyNoHost(): Cause {
  if (globalThis.isSecureContext === false) return 'insecure_context'
  const tokens = readTokens()
    .flatMap((token) => claimsOf(token) ?? [])
    .filter(({ feature }) => feature === 'WebMCP')
  const ours = tokens.filter(coversPage)
  if (!tokens.length || ours.some(({ expiry }) => expiry * 1000 > Date.now())) return 'no_support'
  return ours.length ? 'token_expired' : 'token_for_other_origin'
}

function findCauses(): Cause[] {
  const context = findModelContext()
  if (!context) return [whyNoHost()]

  const causes: Cause[] = []
  if (isBlockedByPolicy()) {
    const embedded = [...location.ancestorOrigins].some((origin) => origin !== location.origin)
    causes.push(embedded ? 'frame_not_allowed' : 'permissions_policy')
  }
  // The rule came with `getTools`, and is gone from the draft that has `waitForToolsUntil`.
  const needsIsolation = context.getTools && !context.waitForToolsUntil
  if (needsIsolation && window.originAgentCluster === false && location.protocol !== 'file:') {
    causes.push('origin_agent_cluster')
  }
  return causes
}

/** Says whether this page can offer tools right now and, if not, each cause with its fix. */
export function diagnoseWebMCP(): WebMCPDiagnosis {
  const problems = findCauses().map((cause) => ({ cause, ...PROBLEMS[cause] }))
  return { available: problems.length === 0, problems }
}
