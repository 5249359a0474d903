// Immediate operands that several families share.

// Cache policy.
def DLC : Flag<"dlc">;  // Coherent across the device.
