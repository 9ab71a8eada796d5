import './agent.suite.js'
