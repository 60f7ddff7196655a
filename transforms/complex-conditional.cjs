'use strict';

module.exports = require('./support/bridge.cjs')('complex_conditional');
