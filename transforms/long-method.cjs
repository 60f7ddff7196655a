'use strict';

module.exports = require('./support/bridge.cjs')('long_method');
