import { expect, test, vi } from 'vitest'
import { matchRoute } from '../src/declare/place.js'

test.each([
  ['/', '/', {}],
  ['/', '/?q=/a', {}],
  ['/', '/a', null],
  ['/tickets/', '/tickets', {}],
  ['/tickets/:id', '/tickets/7/?tab=a/b#c/d', { id: '7' }],
  ['/tickets/:id', '/tickets', null],
  ['/tickets/:id', '/tickets/7/notes', null],
  ['/tickets/:id?', '/tickets', {}],
  ['/tickets/:id', '/tickets/a%2Fb%20c%3F', { id: 'a/b c?' }],
  ['/tickets/:id', '/tickets/100%2525', { id: '100%25' }],
  ['/tickets/:id', '/tickets/100%', { id: '100%' }],
  ['/café', '/caf%C3%A9', {}],
  ['/caf%C3%A9', '/café', {}],
  ['/c++ (old)', '/c++%20(old)', {}],
  ['/v1.0', '/v1x0', null],
  ['/admin/*', '/admin', {}],
  ['/admin/*', '/admin/', {}],
  ['/admin/*', '/admin/a/b/', { '*': 'a/b' }],
  ['/admin/*', '/administer', null],
  [['/a/:id', '/b/:slug'], '/b/x', { slug: 'x' }],
  [[], '/', null],
])('%j at %s gives %j', (route, location, params) => {
  expect(matchRoute(route, location)).toEqual(params)
})

test.each(['/t/$id', '/t/[id]', '/t/:id(\\d+)'])("%s, a router's own syntax, warns", (route) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  matchRoute(route, '/')
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(route))
})
