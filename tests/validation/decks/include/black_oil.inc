INCLUDE
 'include/water.inc' /
INCLUDE
 'include/live_oil.inc' /
INCLUDE
 'include/dry_gas.inc' /
INCLUDE
 'include/swof.inc' /
INCLUDE
 'include/sgof.inc' /
