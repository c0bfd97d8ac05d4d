---
# Flannel's releases. "sha256" is that of Documentation/kube-flannel.yml at upstream's tag, and "plugin" is the tag of
# the flannel-cni-plugin image that it names.
v0.22.0:
  plugin: v1.1.2
  sha256: 6583e9607befbf3c46cd04eb6fd960c2a446453b83699d95904bace95f49c410
v0.22.1:
  plugin: v1.2.0
  sha256: b2aae05d9ae120082b5b1e12a6df8a8648c6e7b7d27f74578ad24f2d82a6382e
v0.22.2:
  plugin: v1.2.0
  sha256: f08c2e2c58b2415aa9ad8762f0cc6998804093010981e9a303242fb5c52b0390
v0.22.3:
  plugin: v1.2.0
  sha256: 925b9ce96545f1bf2be71008a53de140360913eceb160d25b0a53fdd6d64ad1a
v0.23.0:
  plugin: v1.2.0
  sha256: 925b9ce96545f1bf2be71008a53de140360913eceb160d25b0a53fdd6d64ad1a
v0.24.0:
  plugin: v1.2.0
  sha256: 7d1b3805534638fb0ce3b166e53d2076e08b5e200d6fa8ee1203b064392f9bc2
v0.24.1:
  plugin: v1.2.0
  sha256: e5a84c4c552f4e7ac9c4a38bc1f32efa36af2396d12c589ee982c364fb94e996
v0.24.2:
  plugin: v1.4.0-flannel1
  sha256: 3e2092cb8990a5978c1ca3de48b7638ab45462c1b1665ecd05e436cc140dd2e0
v0.24.3:
  plugin: v1.4.0-flannel1
  sha256: 209b908ef3bc92e48da1c39fa9eaeeef78e48c788bbc643f143474dff00a08b3
v0.24.4:
  plugin: v1.4.0-flannel1
  sha256: 940d7e47f82a1c9057607eb862f8bacdc6090e54fd3c66286eeb8d62b159f0aa
v0.25.0:
  plugin: v1.4.0-flannel1
  sha256: 7cf96094d7821a45a08962221bd96ae7b836f9f193799d743c46247e78bc4fa5
v0.25.1:
  plugin: v1.4.0-flannel1
  sha256: 51cf28d53b85683d7c28290fa12bc3ecdbd82bbaf866df5e482251f5a748755b
v0.25.2:
  plugin: v1.4.1-flannel1
  sha256: 98c66bc96a262c6c7109da098800a514e3668162ce16f2c91b098b9ebfaf20ea
v0.25.3:
  plugin: v1.4.1-flannel1
  sha256: 510d33f962374f210585ed5273a3ad8ef130ce2b65486ec91ddde845ae679fd1
v0.25.4:
  plugin: v1.4.1-flannel1
  sha256: ad8823eae58492c2bebfcad2a706e09a618ad1c2a83bef5015128b2de7bde273
v0.25.5:
  plugin: v1.5.1-flannel1
  sha256: 075ed7aa638d99d43e99eac7e274085b0f84f73ee43fb0404fdf6fbff443f825
v0.25.6:
  plugin: v1.5.1-flannel2
  sha256: e6e1a291dad04625de6aee5ab4352a9652f376d02b5bce39c357892ec10dd1e5
v0.25.7:
  plugin: v1.5.1-flannel2
  sha256: 1f9d894f4cf6d3ff78b991341de02fefe64bfa88575bafc2a967eaeaa252a596
v0.26.0:
  plugin: v1.5.1-flannel2
  sha256: d354ce28dd509b68aa8900652ec095c6825fa943e2dee20cea6358da0d3287bf
v0.26.1:
  plugin: v1.5.1-flannel2
  sha256: 7bc4fc42328f5a0d53b3f9a80bccaa618ec984b1e08539f5ebf66a950184fe42
v0.26.2:
  plugin: v1.6.0-flannel1
  sha256: 8dc9145865eac5ba710b6cc4be52518195548a8122ea56a4a7ee25d83a812a6f
v0.26.3:
  plugin: v1.6.0-flannel1
  sha256: 8dc9145865eac5ba710b6cc4be52518195548a8122ea56a4a7ee25d83a812a6f
v0.26.4:
  plugin: v1.6.2-flannel1
  sha256: 57e0d4adc3d4aa6842d98ff94bab4e2a66eb4e3a22046e5ca2d80783fda04903
v0.26.5:
  plugin: v1.6.2-flannel1
  sha256: 57e0d4adc3d4aa6842d98ff94bab4e2a66eb4e3a22046e5ca2d80783fda04903
v0.26.6:
  plugin: v1.6.2-flannel1
  sha256: 8b624fd8750ed0a94fd4adcc0379ef67fb1695d8bdf5d44483771fd4c81a1eb4
v0.26.7:
  plugin: v1.6.2-flannel1
  sha256: d3f539ef073032bdbd2d32900719400e0050a8ae1d00a9fef75d9d0f079c7d54
v0.27.0:
  plugin: v1.7.1-flannel1
  sha256: c5d2031c3bbf568480bb2baed8a4f051983417b56384b2bc6e3679abca4d9906
v0.27.1:
  plugin: v1.7.1-flannel1
  sha256: e6a5d44e4a678a6e4247f9488995953f132b2d4c326f24fd32c927ac8af80dcd
v0.27.2:
  plugin: v1.7.1-flannel1
  sha256: 58fd1389c036893e7bb6dc6eb68c6c460d39953429b625cd7b5fad434d6fca80
v0.27.3:
  plugin: v1.7.1-flannel1
  sha256: 2797f01352f60d8ba3f176c80566a416cd2a67bca0730e088828638c0343c07a
v0.27.4:
  plugin: v1.8.0-flannel1
  sha256: 2242ee218f3c3e724e4efe5f31826a3e38cfdabf334de41aee2b12b48fd4818d
v0.28.0:
  plugin: v1.8.0-flannel1
  sha256: 2242ee218f3c3e724e4efe5f31826a3e38cfdabf334de41aee2b12b48fd4818d
v0.28.1:
  plugin: v1.9.0-flannel1
  sha256: 71746e943864ef4b9fa318ae46ae25b45095db9960a857f168e7b21561cecf16
v0.28.2:
  plugin: v1.9.0-flannel1
  sha256: d833bdd130f016315fa52bd974aa5b69a08b39cf545fc63ef33dfdca1fa3726d
v0.28.3:
  plugin: v1.9.1-flannel1
  sha256: baeb439f494c3329dc84d9f4fbd3a7b7cafb41e664e2bc0a80127b0348ab7012
v0.28.4:
  plugin: v1.9.1-flannel1
  sha256: 0bd380eb4954227c903bdea96dc9254650badd2d45ebe31978a47c3ffe2e9727
v0.28.5:
  plugin: v1.9.1-flannel1
  sha256: 8731070bca4303bbe7f7a0c7fbcab8d5fc6fb16a3f61629cbecea7bf6caab7ca
v0.28.6:
  plugin: v1.9.1-flannel2
  sha256: 36fdefbb805355c32a7b0f683ceb47e5085fa1b2b8c51e04ac8b981321e2c1cd
v0.28.7:
  plugin: v1.9.1-flannel2
  sha256: 9b886d8bf6c8f095d9dee07745c048f514a8800aa394968999d13d46cd0df8f6
v0.28.8:
  plugin: v1.9.1-flannel2
  sha256: d5ec6500c8050667ef5e6c4dc59b750075db8cf32f45b12961349208c5f326da
v0.28.9:
  plugin: v1.9.1-flannel3
  sha256: e875824be2f552b45711dbda91af81b17eb961d00025d914d9fef18fad8f09c0
